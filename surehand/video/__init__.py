"""Video: decoding, playback copies, tracking and hand identity."""
