# The configuration of both gateways in compose.cluster.yaml. After a change, restart one and then the other.
# Secrets belong in the .env file beside this one. The first model key that is set there chooses the model.

agents:
  list:
    - id: main
      default: true

# Each is on as soon as its token is set.
channels:
  telegram:
    enabled: auto
    botToken: "${TELEGRAM_BOT_TOKEN}"
    dmPolicy: pairing
  slack:
    enabled: auto
    botToken: "${SLACK_BOT_TOKEN}"
    appToken: "${SLACK_APP_TOKEN}"
    dmPolicy: pairing
  discord:
    enabled: auto
    token: "${DISCORD_BOT_TOKEN}"
    dmPolicy: pairing
