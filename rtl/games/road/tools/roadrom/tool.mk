roadrom_PARTS := csv image
