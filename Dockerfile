FROM python:3.11-slim AS build
COPY . /source
WORKDIR /source
ENV PIP_CONSTRAINT=constraints.txt PIP_BUILD_CONSTRAINT=constraints.txt
RUN python -m venv /opt/surehand && /opt/surehand/bin/pip install --no-cache-dir .

FROM python:3.11-slim
# So that PDFs show Chinese, Japanese and Korean names as they are written.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-noto-cjk \
    && rm -r /var/lib/apt/lists
RUN useradd --create-home --uid 10001 surehand && install -d -m 700 -o surehand /data
COPY --from=build /opt/surehand /opt/surehand
# The teacher's backbone is downloaded once, and kept with the data.
ENV PATH=/opt/surehand/bin:$PATH SUREHAND_DATA_DIR=/data HF_HOME=/data/cache/huggingface
USER surehand
WORKDIR /home/surehand
VOLUME /data
EXPOSE 8000
CMD ["surehand", "serve", "--host", "0.0.0.0"]
