"""Loading the Rulebook, saving characters, and who may open one."""
