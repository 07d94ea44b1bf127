"""Write a dataset's shards into a folder, on any number of processes or machines."""
