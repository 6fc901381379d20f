"""Facts from tables: spreadsheets' files, query results and data frames."""
