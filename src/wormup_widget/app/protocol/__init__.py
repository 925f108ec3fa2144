"""The typed intents, views and replies. `js/src/protocol.ts` is generated from them."""
