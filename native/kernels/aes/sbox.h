/* The AES S-box without its affine constant 0x63, as a circuit of 104 gates on the bits x0 to x7.
 *
 * The circuit inverts in a tower field, like the 113-gate circuit of Boyar and Peralta ("A new
 * combinational logic minimization technique with applications to cryptology", 2010). The gate list
 * was derived from their circuit by a local search over gate rewrites that preserve the eight
 * outputs. The search minimized the gate count, the spills with 15 registers, and the depth, which
 * is at most 23 gates and matters on CPUs with a latency of two cycles per gate. The kernel test
 * checks all 256 inputs. */
#ifndef HEADSIGN_KERNELS_AES_SBOX_H
#define HEADSIGN_KERNELS_AES_SBOX_H

#include "kernels/aes/words.h"

enum { SBOX_CONSTANT = 0x63 };

/* A WebAssembly engine's register spills depend on the order of the gates, their operands and the
 * outputs, so inline assembly prevents the compiler from reordering the gates. */
#if defined(__wasm__) && defined(WORD_IS_VECTOR)
#define GATE(instruction, a, b, c_expression)                                                      \
  ({                                                                                               \
    word result;                                                                                   \
    __asm__ volatile("local.get %1\nlocal.get %2\nv128." instruction "\nlocal.set %0"              \
                     : "=r"(result)                                                                \
                     : "r"(a), "r"(b));                                                            \
    result;                                                                                        \
  })
#else
#define GATE(instruction, a, b, c_expression) (c_expression)
#endif
#define XOR(a, b) GATE("xor", a, b, (a) ^ (b))
#define AND(a, b) GATE("and", a, b, (a) & (b))
#define OR(a, b) GATE("or", a, b, (a) | (b))
#define AND_NOT(a, b) GATE("andnot", a, b, (a) & ~(b))

/* in[b] and out[b] contain bit b of every lane. `out` may equal `in`. */
HS_INLINE void evaluate_sbox(word out[8], const word in[8]) {
  const word x7 = in[7], x5 = in[5], x6 = in[6], x4 = in[4], x2 = in[2], x0 = in[0], x3 = in[3];
  const word x1 = in[1];

  const word t0 = XOR(x7, x4), t1 = XOR(x3, x1), t2 = XOR(x6, x5), t3 = XOR(x5, x7);
  const word t4 = XOR(x3, x2), t5 = XOR(t1, t0), t6 = XOR(x4, t2), t7 = XOR(t4, t3);
  const word t8 = XOR(t5, x0), t9 = XOR(t4, t6), t10 = XOR(x4, x2), t11 = XOR(x1, t7);
  const word t12 = OR(t6, x0), t13 = OR(t4, t5), t14 = OR(t9, t8), t15 = AND_NOT(t10, t3);
  const word t16 = XOR(t11, x7), t17 = XOR(t13, t12), t18 = XOR(t2, x0), t19 = XOR(x1, t9);
  const word t20 = XOR(t12, t14), t21 = XOR(t7, t15), t22 = XOR(t2, t5), t23 = AND_NOT(t16, t7);
  const word t24 = XOR(t17, x1), t25 = AND_NOT(t18, x1), t26 = XOR(t19, t3), t27 = XOR(t21, t20);
  const word t28 = AND_NOT(t22, t19), t29 = XOR(t24, t23), t30 = XOR(t20, t25), t31 = XOR(t16, t18);
  const word t32 = AND_NOT(t0, t26), t33 = XOR(t24, t27), t34 = XOR(t28, t27), t35 = XOR(t30, t29);
  const word t36 = OR(t31, t11), t37 = XOR(t33, t32), t38 = AND(t35, t34), t39 = XOR(t36, t30);
  const word t40 = OR(t38, t37), t41 = AND(t39, t34), t42 = XOR(t37, t38), t43 = XOR(t41, t40);
  const word t44 = XOR(t42, t35), t45 = AND(t44, t43), t46 = XOR(t34, t45), t47 = XOR(t43, t46);
  const word t48 = OR(t38, t39), t49 = AND(t39, t42), t50 = AND(x1, t46), t51 = AND(t47, t7);
  const word t52 = XOR(t48, t35), t53 = XOR(t35, t49), t54 = AND(t46, t18), t55 = XOR(t51, t50);
  const word t56 = OR(t52, t49), t57 = AND(t47, t16), t58 = XOR(t53, t47), t59 = XOR(t55, t54);
  const word t60 = AND(t31, t43), t61 = XOR(t56, t43), t62 = XOR(t57, t54), t63 = AND(t0, t56);
  const word t64 = XOR(t56, t53), t65 = AND(t5, t58), t66 = XOR(t60, t59), t67 = AND(x0, t61);
  const word t68 = XOR(t63, t62), t69 = AND(t64, t22), t70 = AND(t3, t53), t71 = XOR(t65, t62);
  const word t72 = XOR(t67, t66), t73 = AND(t53, t10), t74 = XOR(t69, t68), t75 = XOR(t66, t70);
  const word t76 = AND(t43, t11), t77 = XOR(t61, t58), t78 = XOR(t72, t71), t79 = XOR(t68, t73);
  const word t80 = XOR(t75, t74), t81 = XOR(t50, t76), t82 = AND(t4, t58), t83 = AND(t9, t77);
  const word t84 = XOR(t79, t78), t85 = AND(t77, t8), t86 = AND(t6, t61), t87 = XOR(t81, t80);
  const word t88 = XOR(t83, t82), t89 = XOR(t55, t84), t90 = XOR(t85, t71), t91 = XOR(t87, t86);
  const word t92 = XOR(t89, t88), t93 = XOR(t91, t90), t94 = XOR(t93, t83), t95 = AND(t56, t26);
  const word t96 = XOR(t79, t88), t97 = XOR(t70, t95), t98 = AND(t64, t19), t99 = XOR(t97, t88);
  const word t100 = XOR(t78, t98), t101 = XOR(t99, t90), t102 = XOR(t100, t81);
  const word t103 = XOR(t102, t95);

  out[0] = t84;
  out[3] = t92;
  out[2] = t94;
  out[4] = t96;
  out[1] = t80;
  out[7] = t101;
  out[5] = t103;
  out[6] = t99;
}

#endif
