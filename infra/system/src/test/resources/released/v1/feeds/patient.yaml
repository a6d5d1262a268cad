key: [SKU]
snapshot: true
ignore: [exported_at]
deletes: {after: 2}
