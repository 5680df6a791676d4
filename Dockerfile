# Builds the site's image from a checkout. docs/hosts/containers.md says how to run it.

FROM python:3.11-slim AS build
WORKDIR /usr/src/puzzlery
# The site's user cannot write beside the code, so the bytecode is made now.
ENV UV_COMPILE_BYTECODE=1
COPY constraints.txt .
RUN python -m pip install --quiet --constraint constraints.txt --target /opt/uv uv
COPY . .
RUN python -m venv --without-pip /opt/puzzlery
RUN /opt/uv/bin/uv pip install --quiet --python /opt/puzzlery --constraint constraints.txt .

FROM python:3.11-slim
COPY --from=build /opt/puzzlery /opt/puzzlery
ENV PATH=/opt/puzzlery/bin:$PATH PYTHONUNBUFFERED=1 PUZZLERY_HOST=0.0.0.0 PUZZLERY_PORT=8000
# Debian's `nobody`, by number, so that Kubernetes can tell that it is not root.
USER 65534:65534
EXPOSE 8000
# The start period leaves time to upgrade a large database. It ends at the first success.
HEALTHCHECK --interval=30s --timeout=20s --start-period=20m CMD ["python", "-c", \
    "import http.client, os, sys; \
    site = http.client.HTTPConnection('127.0.0.1', int(os.environ['PUZZLERY_PORT'])); \
    site.request('GET', '/health'); \
    sys.exit(site.getresponse().status != 200)"]
CMD ["puzzlery", "serve"]
