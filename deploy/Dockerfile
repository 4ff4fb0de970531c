# From the repository's root: docker build -f deploy/Dockerfile -t twofold .
FROM python:3.11-slim AS build
RUN python -m venv /opt/twofold
COPY requirements/site.txt /source/requirements/
RUN /opt/twofold/bin/pip install --no-cache-dir -r /source/requirements/site.txt
COPY . /source
RUN /opt/twofold/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim
RUN useradd --uid 2048 twofold
COPY --from=build /opt/twofold /opt/twofold
# Both folders hold only what a start makes again: collected static files, and the coach's machine code.
ENV PATH=/opt/twofold/bin:$PATH TWOFOLD_DATA_DIR=/tmp/twofold NUMBA_CACHE_DIR=/tmp/numba
USER 2048
EXPOSE 8000
ENTRYPOINT ["twofold"]
CMD ["serve", "--host", "0.0.0.0"]
