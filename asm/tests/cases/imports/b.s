.export small, shared, large: absolute, hidden = 2, never_declared = $1234
.zeropage
small:
shared:
large: .res 1
