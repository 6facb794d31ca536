"""The fleet's MQTT code, which the game never imports. docs/fleet.md describes the topics."""
