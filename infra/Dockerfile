# From the repository's root:
#   docker build -f infra/Dockerfile --build-arg ARTIFACT=order -t quadrille-shop/order .
# ARTIFACT is order, inventory, payment, points, console or tools.

FROM node:24-bookworm-slim AS build
ENV CI=true
WORKDIR /repo
COPY package.json ./
RUN npm install --global "$(node -p 'require("./package.json").packageManager')"
COPY pnpm-lock.yaml pnpm-workspace.yaml ./
RUN pnpm fetch
COPY . .
RUN pnpm install --frozen-lockfile --prefer-offline && pnpm -s build

# A stage of its own, so that all the images share the one above.
FROM build AS artifact
ARG ARTIFACT
RUN pnpm -s artifacts "$ARTIFACT"

FROM node:24-bookworm-slim
ARG ARTIFACT
# Listening on every address makes API_TOKEN required.
ENV NODE_ENV=production HOST=0.0.0.0 PORT=8080
WORKDIR /app
COPY --from=artifact /repo/artifacts/${ARTIFACT} ./
# The image's `node` user, by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 8080
CMD ["node", "."]
