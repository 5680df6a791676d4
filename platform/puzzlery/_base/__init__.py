"""The bottom floor: the database, files, errors, the calendar and what routes share."""
