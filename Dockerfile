# Not Alpine: Numba has no wheels for it.
FROM python:3.13-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 HNEFATAFL_DATA_DIR=/data

COPY requirements.txt /source/
RUN pip install --require-hashes -r /source/requirements.txt
COPY . /source
RUN pip install --no-deps /source && rm -r /source \
    && useradd --system hnefatafl && install -d -o hnefatafl /data

USER hnefatafl
VOLUME /data
EXPOSE 8000
CMD ["hnefatafl", "serve", "--host", "0.0.0.0"]
