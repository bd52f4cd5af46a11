# framestep with a browser, ffmpeg and Go. From the top of the repository:
#
#   docker build -f deploy/Dockerfile -t framestep .
FROM golang:1.26-trixie

RUN apt-get update \
 && apt-get install -y --no-install-recommends chromium-headless-shell ffmpeg fonts-liberation tini \
 && rm -rf /var/lib/apt/lists/*

# The source stays, for Go builds that import the engine and have no network. Building one game
# leaves the engine compiled, so that each build costs only its own code and a link.
ENV CGO_ENABLED=0
WORKDIR /opt/framestep
COPY . .
RUN go mod download \
 && go build -buildvcs=false -o /usr/local/bin/framestep ./cmd/framestep \
 && go build -buildvcs=false -tags framestep -o /dev/null ./examples/court/go \
 && install deploy/shard.sh deploy/merge.sh /usr/local/bin/

ENV GOPROXY=off
WORKDIR /project
ENTRYPOINT ["tini", "--"]
CMD ["framestep", "doctor"]
