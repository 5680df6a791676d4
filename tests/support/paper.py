"""A publisher's page on loopback, which embeds the site's games."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ARTICLE = """<!doctype html>
<html lang="en"><title>An article</title><link rel="icon" href="data:,">
<meta name="viewport" content="width=device-width, initial-scale=1">
<script>
  heard = [];
  for (const type of ["start", "finish", "gate", "error"])
    document.addEventListener(`puzzlery:${type}`, ({ detail }) => heard.push({ type, ...detail }));
</script>
<main style="max-width: 46rem; margin: auto; font: 1.1rem/1.5 Georgia">
<h1>A simulated article</h1><p>Some words come before the puzzle.</p>%s<p>And some after it.</p>
</main>"""


class Paper(ThreadingHTTPServer):
    """It goes by `localhost`, which to a browser is another site than 127.0.0.1."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://localhost:{self.server_port}"
        self.tags = ""

    def embed(self, site_url, *attributes):
        """One script tag for each string of attributes."""
        tags = (f'<script src="{site_url}/embed.js" {each}></script>' for each in attributes)
        self.tags = "".join(tags)


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("content-type", "text/html; charset=utf-8")
        self.send_header("cache-control", "no-store")
        self.end_headers()
        self.wfile.write((ARTICLE % self.server.tags).encode())

    def log_message(self, *_):
        pass


@contextmanager
def publishing():
    with Paper() as paper:
        threading.Thread(target=paper.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield paper
        finally:
            paper.shutdown()
