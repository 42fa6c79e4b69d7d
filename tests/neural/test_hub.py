"""Loading by name from a stand-in for the Hub, which runs in this process and can stop answering."""

import hashlib
import os
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

COMMIT = "a" * 40
SCRIPT = """
import threading
import indotweet
from indotweet.neural.hub import revision

online = indotweet.embed(["pasar buruk"], model="kita/tweet")
print([thread.name for thread in threading.enumerate() if "conversion" in thread.name], flush=True)
input()
assert (indotweet.embed(["pasar buruk"], model="kita/tweet") == online).all()
print(revision("kita/tweet"))
try:
    indotweet.embed(["pasar buruk"], model="kita/other")
except indotweet.UserError as error:
    print(error)
"""


@pytest.fixture
def hub(encoder):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.command, self.path))
            if not server.answers:
                return
            path = encoder / self.path.rpartition("/")[2]
            found = "/resolve/" in self.path and path.is_file()
            body = path.read_bytes() if found else b""
            self.send_response(200 if found else 404)
            headers = {"X-Repo-Commit": COMMIT, "ETag": hashlib.sha1(body).hexdigest(), "Content-Length": len(body)}
            for name, value in (headers | ({} if found else {"X-Error-Code": "EntryNotFound"})).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if self.command == "GET" else b"")

        do_HEAD = do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.answers = [], True
        Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


def test_a_model_is_downloaded_once_and_then_needs_no_hub(hub, tmp_path):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("HF_")}
    environment |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path), "no_proxy": "*"}
    pipes = dict.fromkeys(["stdin", "stdout"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", SCRIPT], env=environment, text=True, **pipes) as job:
        assert job.stdout.readline() == "[]\n"
        online, hub.requests, hub.answers = hub.requests, [], False
        output, _ = job.communicate("\n", timeout=200)
    assert [method for method, path in online if path.endswith("pytorch_model.bin")].count("GET") == 1
    assert not [path for _, path in online if "/discussions" in path or "/commits" in path]
    assert output.startswith(COMMIT)
    assert "never downloaded, and the Hub cannot be reached" in output
    assert [path for _, path in hub.requests if "/kita/" in path] == [
        f"/kita/{name}/resolve/main/config.json" for name in ("tweet", "other")
    ]
