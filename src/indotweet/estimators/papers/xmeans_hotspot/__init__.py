"""X-means clusters and HotSpot rules as features (Yassir et al. 2020)."""
