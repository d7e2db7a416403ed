packages:
  - apps/*
  - packages/*
  - migrations
  - tests

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild

# One version of each library. The next majors of better-sqlite3, commander, kysely, openai and undici need Node 22.
catalog:
  "@agentclientprotocol/sdk": ^2.12.1
  "@anthropic-ai/sdk": ^1.25.0
  "@clack/prompts": ^1.9.0
  "@discordjs/ws": ^1.2.3
  "@gramio/format": ^0.8.0
  "@mdream/js": ^1.7.2
  "@marcbachmann/cel-js": ^8.0.0
  "@modelcontextprotocol/sdk": ^1.32.3
  "@modelcontextprotocol/server-everything": ^2026.8.31
  "@slack/bolt": ^5.2.0
  "@slack/socket-mode": ^3.2.0
  "@slack/web-api": ^8.8.0
  "@types/better-sqlite3": ^7.6.13
  "@types/pg": ^8.15.0
  "@types/picomatch": ^4.0.3
  "@types/ws": ^8.18.1
  ajv: ^8.20.0
  better-sqlite3: ^12.6.2
  commander: ^14.0.3
  croner: ^10.0.1
  discord.js: ^14.28.1
  dotenv: ^18.0.10
  emulate: ^0.12.2
  esbuild: ^0.28.2
  eventsource-parser: ^3.1.1
  fastest-levenshtein: ^1.0.16
  fastify: ^5.12.10
  fzstd: ^0.1.1
  grammy: ^1.46.0
  graphile-worker: ^0.17.3
  htmlparser2: ^12.0.0
  ipaddr.js: ^2.5.0
  js-yaml: ^5.6.1
  json5: ^2.2.3
  kysely: ^0.28.21
  marked: ^15.0.12
  openai: ^6.49.0
  pg: ^8.23.1
  picomatch: ^4.0.7
  pino: ^10.4.0
  pino-pretty: ^13.2.0
  smol-toml: ^1.9.1
  tar: ^7.5.2
  telegram-test-api: ^4.2.1
  undici: ^7.30.5
  ws: ^8.23.4
  yaml: ^2.9.1
  zod: ^4.6.7
