key: [sku]
snapshot: true
select: [name, price]
