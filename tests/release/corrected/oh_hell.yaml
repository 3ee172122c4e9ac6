# The release stopped after 33 deals, which only a variant with larger hands could pass.
options: {deals: 33}
