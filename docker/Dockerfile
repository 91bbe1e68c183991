# Build from the repository's root: docker build -f docker/Dockerfile -t anaquel .

# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:24-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm pkg delete scripts.prepare && npm ci --no-audit --no-fund
COPY tsconfig.base.json tsconfig.json ./
COPY apps apps
COPY libs libs
RUN npm run build \
    && npm prune --omit=dev --no-audit --no-fund \
    && cd node_modules/better-sqlite3 \
    && rm -rf deps src \
    && find build -type f ! -path build/Release/better_sqlite3.node -delete

FROM node:24-bookworm-slim
# V8's code cache goes under XDG_CACHE_HOME, since /app is not writable.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=3000 DATA_DIR=/data XDG_CACHE_HOME=/data/cache container=docker
COPY LICENSE /app/
COPY --from=build /app/node_modules /app/node_modules
COPY --from=build /app/dist /app/dist
COPY --from=build /app/apps/server/bin /app/apps/server/bin
RUN ln -s /app/apps/server/bin/anaquel.cjs /usr/local/bin/anaquel && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=5m --start-period=30s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["anaquel"]
CMD ["serve"]
