"""A fleet's side of MQTT. docs/fleet.md describes the topics. The game imports none of it."""
