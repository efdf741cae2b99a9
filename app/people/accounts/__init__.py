"""Signing in, passwords, invitations, and managing accounts."""
