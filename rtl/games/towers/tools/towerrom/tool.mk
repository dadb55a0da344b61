towerrom_PARTS := csv image
