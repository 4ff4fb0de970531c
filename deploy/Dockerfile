# From the repository's root: docker build -f deploy/Dockerfile -t twofold .
ARG BASE=python:3.11-slim
FROM $BASE AS build
RUN python -m venv /opt/twofold
COPY requirements/site.txt /source/requirements/
RUN /opt/twofold/bin/pip install --no-cache-dir -r /source/requirements/site.txt
COPY . /source
RUN /opt/twofold/bin/pip install --no-cache-dir --no-deps /source

FROM $BASE
RUN useradd --uid 2048 twofold && install -d -o twofold -m 700 /data
COPY --from=build /opt/twofold /opt/twofold
ENV PATH=/opt/twofold/bin:$PATH TWOFOLD_DATA_DIR=/data NUMBA_CACHE_DIR=/tmp/numba
# Holds the database and the key, unless DATABASE_URL and SECRET_KEY are set.
VOLUME /data
USER 2048
EXPOSE 8000
ENTRYPOINT ["twofold"]
CMD ["serve", "--host", "0.0.0.0"]
