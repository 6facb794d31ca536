"""The questions of an image's first start, which the service menu can ask again."""
