"""Keeps credentials out of everything that is indexed or shown. `masking.mask_secrets` is the one step."""
