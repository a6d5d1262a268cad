views:
  ttl: {key: [SKU], fields: [Name], ttl: 36500d}
  window: {dedupe: {by: [SKU, 'Depot, Bay'], window: 36500d}}
