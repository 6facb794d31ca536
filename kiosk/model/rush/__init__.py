"""Rush: as many points as can be had in three minutes, over as many deals as it takes."""
