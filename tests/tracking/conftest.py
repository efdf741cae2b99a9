from tests.support.videos import marked_picture, write_video

__all__ = ["marked_picture", "write_video"]
