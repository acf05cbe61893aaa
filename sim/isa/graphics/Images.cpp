// Image instructions. No image exists: each channel that is read is a digest of the request, and
// whatever is written is recorded.

#include "sim/isa/graphics/ImageAddress.h"
#include "sim/isa/graphics/Texels.h"
#include "sim/isa/memory/Addressing.h"

using namespace llvm;

namespace wavesel::sim {

/// The channel that each of the data's components stands for.
static SmallVector<unsigned, 4> takeChannels(Syntax &S) {
  SmallVector<unsigned, 4> Channels;
  for (unsigned Mask = S.number("dmask").value_or(0); Mask; Mask &= Mask - 1)
    Channels.push_back(llvm::countr_zero(Mask));
  return Channels;
}

static TexelRegisters bindData(Syntax &S, const Gpu &Target, unsigned Count, bool HasStatus) {
  TexelRegisters Data{0, Count,
                      S.flag("d16") ? TexelRegisters::halves(Target) : TexelRegisters::Words};
  Data.First = S.vectorRegister(0, Data.words() + HasStatus);
  return Data;
}

static Action bindRead(Syntax &S, const Gpu &Target) {
  SmallVector<unsigned, 4> Channels = takeChannels(S);
  if (Channels.empty())
    Channels = {0};
  // Four texels or samples of one channel.
  if (S.mnemonic().contains("gather4") ||
      (S.mnemonic().contains("msaa") && Target.has(GathersSamples)))
    Channels = {Channels[0], Channels[0] + 4, Channels[0] + 8, Channels[0] + 12};
  unsigned Checks = S.flag("tfe");
  Checks += S.flag("lwe") ? 2 : 0;
  ImageAddress Address(S, Target);
  if (S.operand(0).Kind == Operand::Off)
    return [Address](Wave &W) {
      auto Asked = Address.requests(W);
      W.forActiveLanes(
          [&](unsigned Lane) { W.record(Effect::ImageWrite, Lane, Asked[Lane].bits(), 0, 0); });
    };

  return [Address, Channels, Checks, Data = bindData(S, Target, Channels.size(), Checks)](Wave &W) {
    auto Asked = Address.requests(W);
    W.forActiveLanes([&](unsigned Lane) {
      U32 *Last = &W.Vectors[Data.First + Data.words() - 1][Lane];
      if (Checks &&
          !checkResidency(Asked[Lane].with(~Checks), W.Vectors[Data.First + Data.words()][Lane]))
        return;
      // A half that no channel fills is garbage.
      *Last = Asked[Lane].word();
      for (auto [Position, Channel] : enumerate(Channels))
        Data.write(W, Lane, Position, texel(Asked[Lane].with(Channel)));
    });
  };
}

static Action bindWrite(Syntax &S, const Gpu &Target) {
  bool Returns = S.mnemonic().contains("atomic") && takeReturnFlag(S);
  SmallVector<unsigned, 4> Channels = takeChannels(S);
  unsigned Results = !Returns ? 0 : Channels.size() / (S.mnemonic().contains("cmpswap") ? 2 : 1);
  return [Address = ImageAddress(S, Target), Channels, Results,
          Data = bindData(S, Target, Channels.size(), /*HasStatus=*/false)](Wave &W) {
    auto Asked = Address.requests(W);
    W.forActiveLanes([&](unsigned Lane) {
      Digest Place = Asked[Lane].with(Data.Packed);
      for (auto [Position, Channel] : enumerate(Channels))
        W.record(Effect::ImageWrite, Lane, Place.bits(), Channel, Data.read(W, Lane, Position));
      for (unsigned I = 0; I < Results; ++I)
        Data.write(W, Lane, I, texel(Place.with(I)));
    });
  };
}

void addImages(InstructionSet &Set) {
  Set.add("image_{sample,gather4}{,_c}{,_b,_l,_lz,_d,_cd}{,_cl}{,_o}{,_g16} image_gather4h "
          "image_load{,_mip}{,_pck,_pck_sgn} image_msaa_load image_get_{lod,resinfo}",
          bindRead);
  Set.add("image_store{,_mip}{,_pck} image_atomic_{swap,cmpswap,fcmpswap,and,or,xor,rsub} "
          "image_atomic_{add,sub,inc,dec}{,_uint} image_atomic_{s,u,f}{min,max} "
          "image_atomic_{min,max}_{int,uint,flt} image_atomic_{add_flt,pk_add_f16,pk_add_bf16}",
          bindWrite);
}

} // namespace wavesel::sim
