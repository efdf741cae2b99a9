from fastapi.responses import FileResponse

from app.sessions.attachment import Attachment


def original_of(attachment: Attachment) -> FileResponse:
    """Always a download, so that no uploaded file can run as a page of this site."""
    return FileResponse(
        attachment.original.path, filename=attachment.name, media_type="application/octet-stream"
    )
