from indotweet.cli import main

raise SystemExit(main())
