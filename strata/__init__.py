"""Every version of every row, deletes included, with dbt and no CDC service."""
