"""Works out which level bought each skill point, feat and pick, for a sheet that only has totals."""
