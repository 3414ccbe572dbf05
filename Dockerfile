FROM node:22-slim AS web
WORKDIR /src/clients/web
COPY clients/web/package.json clients/web/package-lock.json ./
RUN npm ci --include=dev --no-audit --no-fund
COPY clients/web ./
RUN npm run build

FROM python:3.11-slim AS package
WORKDIR /src
COPY pyproject.toml README.md ./
COPY scripts scripts
COPY seeds seeds
COPY clients/python clients/python
COPY server server
COPY --from=web /src/server/longtable/web/static server/longtable/web/static
RUN python -m venv --without-pip /opt/longtable \
    && LONGTABLE_SKIP_WEB=1 pip --python /opt/longtable/bin/python install --no-cache-dir .

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home longtable && install -d -o longtable /data
COPY --from=package /opt/longtable /opt/longtable
ENV PATH=/opt/longtable/bin:$PATH LONGTABLE_DATA=/data
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=5s --start-period=20s CMD ["python", "-c", "import http.client, os; node = http.client.HTTPConnection('127.0.0.1', int(os.getenv('LONGTABLE_PORT') or os.getenv('PORT') or 8000)); node.request('GET', '/healthz'); raise SystemExit(node.getresponse().status != 200)"]
ENTRYPOINT ["longtable"]
CMD ["serve"]
