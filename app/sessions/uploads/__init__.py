"""The routes of resumable uploads, and whose file each is."""
