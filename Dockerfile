FROM node:24-slim AS build
WORKDIR /app
COPY . .
RUN npm run build

# dist/ is bundled, so the image needs no node_modules.
FROM node:24-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/bin bin
COPY --from=build /app/scripts/launcher scripts/launcher
COPY --from=build /app/dist dist
COPY --from=build /app/content content
COPY --from=build /app/docs docs
RUN install -d -o node -g node -m 700 /data
USER node
ENV HOST=0.0.0.0 PORT=4321 AGENTDOC_DATA_DIR=/data
# As in scripts/launcher/memory.mjs.
ENV NODE_OPTIONS=--max-semi-space-size=16 MALLOC_ARENA_MAX=2 MALLOC_MMAP_THRESHOLD_=262144
VOLUME /data
EXPOSE 4321
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/healthz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["node", "bin/agentdoc.mjs"]
CMD ["serve"]
