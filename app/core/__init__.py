"""What every group stands on: settings, the database, errors, files, uploads, jobs and auditing."""
