# Runs a suite in shards on GitHub Actions, and merges them. As it stands it runs the court, from
# .github/workflows of framestep's own repository. For another, copy shard.sh too, and change the two
# steps "Install" and the arguments of "Run the shard".
name: framestep

on: [push, pull_request]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Install
        run: |
          CGO_ENABLED=0 go install ./cmd/framestep
          npm ci
          sudo apt-get update && sudo apt-get install -y --no-install-recommends ffmpeg
      - name: Run the shard
        # Its output goes to a file, so that the merge alone annotates each failure.
        run: |
          mkdir results
          deploy/shard.sh results ${{ strategy.job-index }} ${{ strategy.job-total }} \
            examples/court --game examples/court/go --game examples/court/web > results/${{ matrix.shard }}.log
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: results
          overwrite: true

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Install
        run: |
          CGO_ENABLED=0 go install ./cmd/framestep
          npm ci
      - uses: actions/download-artifact@v5
        with:
          pattern: shard-*
          path: results
          merge-multiple: true
      - name: Merge
        run: framestep report results/*/
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: framestep-out/report
          overwrite: true
