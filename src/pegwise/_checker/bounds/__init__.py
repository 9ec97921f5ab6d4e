"""Lower bounds on the value of a part, one to a file. From the cheapest: `counting`, `pigeonhole`,
`families`, `scores`, `claimed` and `glance`."""
