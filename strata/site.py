"""dbt's docs site as one page that needs no other file and no network, and a server for that page."""

from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from strata.errors import Refused
from strata.invoke_dbt import invoke_dbt
from strata.project import find_project

# The browser itself then refuses any request, be it for dbt's tracking or for an image in a description.
OFFLINE = (
    '<meta http-equiv="Content-Security-Policy" content="default-src data:; '
    "script-src 'unsafe-inline' 'unsafe-eval'; style-src 'unsafe-inline'\">"
)
WHOLE_DESCRIPTIONS = '<style>td[style*="ellipsis"] { white-space: normal !important; width: 45% }</style>'
EDITS = {
    "<title>dbt Docs</title>": f"<title>dbt Docs</title>{OFFLINE}{WHOLE_DESCRIPTIONS}",
    # dbt's page would ask for each of these placeholders as a file.
    "${require('./assets/favicons/favicon.ico')}": "data:,",
    'xlink:href="{{ getIcon': 'ng-attr-href="{{ getIcon',
}


def build_page() -> bytes:
    """As `dbt docs generate --static`, whose page breaks on a description that holds `</script>`."""
    invoke_dbt(["docs", "generate"]).raise_failures()
    target = find_project().target
    page = (target / "index.html").read_text(encoding="utf-8")
    for old, new in EDITS.items():
        page = page.replace(old, new)
    for name in "catalog", "manifest":
        data = (target / f"{name}.json").read_text(encoding="utf-8")
        page = page.replace(f'"{name.upper()}.JSON INLINE DATA"', data.replace("<", "\\u003c"), 1)
    return page.encode()


def write_page(file: Path) -> None:
    page = build_page()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(page)
    except OSError as error:
        raise Refused(f"Cannot write the site: {error}\nName a file that you may write to.") from None


class PageServer(ThreadingHTTPServer):
    """Serves one page on loopback. `dbt docs serve` would serve all of target/ too."""

    page = b""

    def __init__(self, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), PageHandler)
        except OSError as error:
            raise Refused(f"Cannot serve on port {port}: {error.strerror}.\nChoose another with --port.") from None


class PageHandler(BaseHTTPRequestHandler):
    server: PageServer

    def do_GET(self) -> None:
        if urlsplit(self.path).path not in ("/", "/index.html"):
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(self.server.page)))
        self.end_headers()
        self.wfile.write(self.server.page)

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal quiet."""
