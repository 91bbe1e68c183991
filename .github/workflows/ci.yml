name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: [20, 24]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - run: .ci/run

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      LIBRARY_PATH: ${{ github.workspace }}/library
    steps:
      - uses: actions/checkout@v5
      - name: Start the stack on a library of one book
        run: |
          mkdir library
          echo 'En un lugar de la Mancha' > 'library/Don Quijote.txt'
          echo 'ADMIN_TOKEN=smoke-test-token-for-this-run-only' > .env
          docker compose --profile '*' config --quiet
          docker compose up --build --detach --wait
      - name: Search, and open the pages
        run: |
          docker compose exec -T app anaquel scan
          curl -fsS -H 'Authorization: Bearer smoke-test-token-for-this-run-only' \
            'http://127.0.0.1:3000/api/books?q=quijote' | grep 'Don Quijote'
          curl -fsS http://127.0.0.1:3000/ | grep /assets/
          curl -fsS http://127.0.0.1:3000/docs-json -o /dev/null
          docker compose exec -T app anaquel doctor
      - if: failure()
        run: docker compose logs

  publish:
    if: startsWith(github.ref, 'refs/tags/v')
    needs: [check, image]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      - id: meta
        uses: docker/metadata-action@v5
        with:
          images: ghcr.io/${{ github.repository }}
          tags: |
            type=semver,pattern={{version}}
            type=semver,pattern={{major}}.{{minor}}
      - uses: docker/build-push-action@v6
        with:
          context: .
          file: docker/Dockerfile
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ steps.meta.outputs.tags }}
          labels: ${{ steps.meta.outputs.labels }}
