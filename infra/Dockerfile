# Build from the repository's root: docker build --file infra/Dockerfile --tag skillplane .
# Debian, since ONNX Runtime needs glibc.
FROM node:24-slim AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund && npm run build
# Only this platform's binaries of ONNX Runtime.
RUN find dist/onnxruntime -mindepth 3 -type f ! -path "*/linux/$(node -p process.arch)/*" -delete
# A mirror of the model hub, if there is one.
ARG HF_ENDPOINT
RUN node dist/skillplane.js encoder pull --out /encoder

FROM node:24-slim
WORKDIR /app
COPY --from=build /encoder encoder
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/dist dist
# The one package that is not in the bundle.
COPY --from=build /source/node_modules/@electric-sql/pglite node_modules/@electric-sql/pglite
RUN ln -s /app/dist/skillplane.js /usr/local/bin/skillplane \
  && mkdir /data \
  && chown node:node /data

ENV NODE_ENV=production SKILLPLANE_HOME=/data SKILLPLANE_ENCODER=/app/encoder
# glibc would raise this after one large buffer, and from then on keep freed ones for each thread.
ENV MALLOC_MMAP_THRESHOLD_=131072
# The user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4280
# The image has neither curl nor wget.
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
  CMD ["node", "-e", "http.get('http://127.0.0.1:4280/readyz', (r) => process.exit(r.statusCode === 200 ? 0 : 1))"]
ENTRYPOINT ["skillplane"]
CMD ["serve", "--host", "0.0.0.0"]
