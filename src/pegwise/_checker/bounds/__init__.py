"""Lower bounds on the value of a part, one to a file. From the cheapest: `counting`, `families`,
`scores`, `claimed` and `glance`."""
