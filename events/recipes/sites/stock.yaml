key: [site, sku]
snapshot: true
scope: [site]
