# Build from the repository's root: docker build --file infra/Dockerfile --tag skillplane .
FROM node:24-alpine AS build
WORKDIR /source
COPY . .
RUN npm ci --ignore-scripts --no-audit --no-fund && npm run build

FROM node:24-alpine
WORKDIR /app
COPY --from=build /source/package.json /source/LICENSE ./
COPY --from=build /source/dist dist
# The one package that is not in the bundle.
COPY --from=build /source/node_modules/@electric-sql/pglite node_modules/@electric-sql/pglite
RUN ln -s /app/dist/skillplane.js /usr/local/bin/skillplane \
  && mkdir /data \
  && chown node:node /data

ENV NODE_ENV=production SKILLPLANE_HOME=/data
# The user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4280
HEALTHCHECK --interval=5s --timeout=3s --start-period=60s \
  CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:4280/readyz"]
ENTRYPOINT ["skillplane"]
CMD ["serve", "--host", "0.0.0.0"]
