"""What every route shares, and the application that joins them."""
