# Built from the project's root: docker build -f server/Dockerfile .
FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/hitpool \
 && /opt/hitpool/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --system hitpool && install -d -o hitpool /data
COPY --from=build /opt/hitpool /opt/hitpool
ENV PATH=/opt/hitpool/bin:$PATH HITPOOL_DATA_DIR=/data HITPOOL_PORT=8726 PYTHONUNBUFFERED=1
USER hitpool
VOLUME /data
EXPOSE 8726
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"HITPOOL_PORT\"]}/healthz')"]
ENTRYPOINT ["hitpool"]
CMD ["serve"]
