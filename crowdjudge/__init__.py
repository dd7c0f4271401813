"""Grade crowdtesting reports on writing quality, requirement coverage and defect rarity."""
