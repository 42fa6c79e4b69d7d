"""The templates of the HTML pages. Every value is escaped unless it is `Markup`."""

from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined


@cache
def environment() -> Environment:
    """Each feature's `templates` folder. A page gets the shared look with `{% include "page.css" %}`."""
    return Environment(
        loader=ChoiceLoader([PackageLoader(f"indotweet.{name}") for name in ("render", "reporting", "comparison")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def render_page(template: str, **values: Any) -> str:
    """Fill in a template."""
    return environment().get_template(template).render(**values)
