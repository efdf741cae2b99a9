"""Accounts, subjects and the roster, and how a request proves who sent it."""
