"""Makes the build kit's drawings, tables and files for cutting and printing. `make hardware` runs it."""
