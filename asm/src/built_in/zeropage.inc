; The names of the zero page of cc65's C runtime. A module that uses one must find it in another.

.globalzp ptr1, ptr2, ptr3, ptr4, tmp1, tmp2, tmp3, tmp4, sp, sreg, regsave, regbank

regbanksize = 6
zpsavespace = 20
zpspace     = zpsavespace + regbanksize
