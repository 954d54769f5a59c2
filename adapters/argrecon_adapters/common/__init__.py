"""What several adapters share. Importing these modules imports no slow library."""
