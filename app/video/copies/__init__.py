"""The pictures that are made of a video: its playback copy, thumbnails and annotated copy."""
